"""A cocotb test of torus_network in Icarus Verilog, with a torus_checker beside each node.

Run it in the exported folder: python3 example/test_torus.py
"""

import random
import sys
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.handle import HierarchyObject
from cocotb.triggers import FallingEdge, RisingEdge
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

FOLDER = Path(__file__).resolve().parent.parent
ESCAPE_VC = 2
CHUNK_BYTES = 32
HEADER_BYTES = 8


def make_packet(destination: tuple[int, int, int], payload: bytes) -> bytes:
    """The header is that of SPEC P2. The router sets the hints."""
    chunks = (HEADER_BYTES + len(payload)) // CHUNK_BYTES
    return bytes([0, 0, (chunks - 1) << 5 | ESCAPE_VC, *destination, 0, 0]) + payload


async def send(dut: HierarchyObject, packet: bytes) -> None:
    """Into the first FIFO of the first node."""
    width = int(dut.LinkBytes.value)
    for start in range(0, len(packet), width):
        dut.inject_valid_i.value = 1
        dut.inject_data_i.value = int.from_bytes(packet[start : start + width], "little")
        await RisingEdge(dut.clk_i)
        while not dut.inject_ready_o.value[0]:
            await RisingEdge(dut.clk_i)
    dut.inject_valid_i.value = 0


async def receive(dut: HierarchyObject) -> tuple[int, bytes]:
    """Gives the node of the next packet, and its bytes."""
    width = int(dut.LinkBytes.value)
    packet = b""
    while True:
        await RisingEdge(dut.clk_i)
        fifo = int(dut.receive_valid_o.value).bit_length() - 1
        if fifo < 0:
            continue
        beat = dut.receive_data_o.value[8 * width * (fifo + 1) - 1 : 8 * width * fifo]
        packet += int(beat).to_bytes(width, "little")
        if dut.receive_last_o.value[fifo]:
            return fifo // (int(dut.ReceiveFifos.value) + 1), packet


@cocotb.test(timeout_time=100_000, timeout_unit="ns")
async def a_packet_reaches_each_node(dut: HierarchyObject) -> None:
    for port in (dut.inject_valid_i, dut.reg_read_i, dut.reg_write_i):
        port.value = 0
    dut.receive_ready_i.value = 2 ** len(dut.receive_ready_i) - 1
    dut.rst_i.value = 1
    Clock(dut.clk_i, 10, unit="ns").start(start_high=False)
    await RisingEdge(dut.clk_i)
    await FallingEdge(dut.clk_i)
    dut.rst_i.value = 0
    await RisingEdge(dut.booted_o)

    size_x, size_y = int(dut.SizeX.value), int(dut.SizeY.value)
    for node in range(len(dut.error_o)):
        place = (node % size_x, node // size_x % size_y, node // size_x // size_y)
        payload = random.randbytes(CHUNK_BYTES - HEADER_BYTES)
        cocotb.start_soon(send(dut, make_packet(place, payload)))
        receiver, packet = await receive(dut)
        assert (receiver, packet[HEADER_BYTES:]) == (node, payload)


def main() -> int:
    runner = get_runner("icarus")
    sources = ["verilog/torus_node.v", "example/torus_boot.v", "example/torus_network.v"]
    runner.build(
        sources=[FOLDER / name for name in [*sources, "checker/torus_checker.sv"]],
        hdl_toplevel="torus_network",
        defines={"TORUS_CHECK": 1},
        timescale=("1ns", "1ns"),
        always=True,
    )
    results = runner.test(
        test_module=Path(__file__).stem,
        hdl_toplevel="torus_network",
        test_args=["-M", str(FOLDER / "checker"), "-m", "torus_checker"],
    )
    _, failures = get_results(results)
    return failures


if __name__ == "__main__":
    sys.exit(main())
