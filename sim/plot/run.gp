# One run. label: the title, the window's start and end, the nodes along X, Y and Z, and the links.
set datafile columnheaders
size_x = int(label[4])
size_y = int(label[5])
planes = int(label[6])

# The planes stand in rows, with a node's width between them.
across = ceil(sqrt(2.5 * planes * (size_y + 2) / (size_x + 1)))
across = across > planes ? planes : across
rows = ceil(1.0 * planes / across)
across = ceil(1.0 * planes / rows)
span_x = across * (size_x + 1)
span_y = rows * (size_y + 2)
width = span_x * 14 + 170 > 1100 ? span_x * 14 + 170 : 1100
cell = (width - 170.0) / span_x
cell = cell > 60 ? 60.0 : cell
charts = 380
map = cell * span_y
below = (map < 160 ? (160 - map) / 2 : 0) + 20
above = map + 2 * below - 20
height = charts + ceil(above) + 70
@open_picture
set multiplot
set label 1 label[1] at screen 0.5, 1 - 18.0 / height center font ',14'

set tmargin at screen 1 - 75.0 / height
set bmargin at screen 1 - (charts - 60.0) / height
set lmargin at screen 105.0 / width
set rmargin at screen 0.47
set title 'Throughput over time'
set xlabel 'Cycle'
set ylabel 'Beats a node a cycle'
stats 'throughput.csv' using 'cycle':'received' nooutput
set xrange [0:STATS_max_x + 1]
set yrange [0:(STATS_max_y > 0 ? 1.5 * STATS_max_y : 1)]
decade = 10 ** floor(log10(STATS_max_x / 2 + 1))
set xtics decade * (STATS_max_x > 10 * decade ? 5 : STATS_max_x > 5 * decade ? 2 : 1)
set key top center horizontal
if (label[3] > 0) {
    set object 1 rectangle from first label[2], graph 0 to first label[3], graph 1 behind \
        fillcolor rgb '#eeeeee' fillstyle solid noborder
    set label 2 'measured' at first (label[2] + label[3]) / 2.0, graph 0.07 center
}
plot 'throughput.csv' using 'cycle':'injected' with steps dashtype 3 linetype 2 title 'injected', \
     '' using 'cycle':'received' with steps linetype 1 title 'received'
unset object 1
unset label

set lmargin at screen 0.5 + 80.0 / width
set rmargin at screen 1 - 30.0 / width
set title 'Latency of the measured packets'
set xlabel 'Cycles from offer to last beat'
set ylabel 'Packets'
set autoscale
stats 'latency.csv' using 'to':'packets' nooutput
set xrange [0:1.02 * STATS_max_x + 1]
set yrange [0:1.1 * STATS_max_y + 1]
set xtics autofreq
unset key
plot 'latency.csv' using 'from':'packets':'from':(column('to') + 1):(0):'packets' \
    with boxxyerror fillstyle solid noborder linetype 1

# A node is a square, whose halves are its Z+ and Z- links. Its other links lead out of it.
set tmargin at screen (map + below) / height
set bmargin at screen 1.0 * below / height
set lmargin at screen 0.5 - (cell * span_x / 2 + 55) / width
set rmargin at screen 0.5 + (cell * span_x / 2 - 55) / width
set label 1 'Use of each link, plane by plane: X to the right, Y upward' \
    at screen 0.5, (above + 47) / height center
set label 2 'X+ runs above X-, and Y+ to the right of Y-; the upper half of a node is Z+, the lower Z-' \
    at screen 0.5, (above + 25) / height center textcolor rgb '#444444'
unset title
unset xlabel
unset ylabel
unset xtics
unset ytics
unset border
unset grid
set autoscale
if (label[7] == 0) {
    unset multiplot
    exit
}
stats 'links.csv' using 'use_percent' nooutput
set cbrange [0:(STATS_max > 1 ? STATS_max : 1)]
set xrange [-1:span_x - 1]
set yrange [-1:span_y - 1]
set palette defined (0 '#fdf3c4', 1 '#8fd0b8', 2 '#2c8ebf', 3 '#081d58')
set cblabel 'Cycles in use, %' offset 1, 0
set colorbox user origin screen 0.5 + (cell * span_x / 2 - 40) / width, 25.0 / height \
    size screen 16.0 / width, (above - 35) / height
left(z) = int(z) % across * (size_x + 1)
foot(z) = (rows - 1 - int(z) / across) * (size_y + 2)
do for [z = 0:planes - 1] {
    set label z + 3 sprintf('z = %d', z) at left(z) + (size_x - 1) / 2.0, foot(z) + size_y + 0.3 center
}
# The last row's first plane has the coordinates.
do for [at = 0:size_x - 1:int(30 / cell) + 1] { set label sprintf('%d', at) at at, -0.8 center offset 0, -0.5 font ',9' }
do for [at = 0:size_y - 1:int(20 / cell) + 1] { set label sprintf('%d', at) at -0.8, at right offset -0.5, 0 font ',9' }
thick = cell > 20 ? 0.15 : 0.24
array from_x[6] = [0.26, -0.74, 0.02, -thick, -0.24, -0.24]
array to_x[6] = [0.74, -0.26, thick, -0.02, 0.24, 0.24]
array from_y[6] = [0.02, -thick, 0.26, -0.74, 0, -0.24]
array to_y[6] = [thick, -0.02, 0.74, -0.26, 0.24, 0]
x(row) = left(column('z')) + column('x')
y(row) = foot(column('z')) + column('y')
port(row) = (strstrt('X+X-Y+Y-Z+Z-', strcol('port')) + 1) / 2
plot 'links.csv' using (x(0)):(y(0)):(x(0) + from_x[port(0)]):(x(0) + to_x[port(0)]):\
    (y(0) + from_y[port(0)]):(y(0) + to_y[port(0)]):'use_percent' \
    with boxxyerror fillstyle solid noborder linecolor palette, \
    for [outline = 1:(cell > 20)] '' using (x(0)):(y(0)):(0.24):(0.24) \
    with boxxyerror fillstyle empty linecolor rgb '#000000' linewidth 0.7
unset multiplot
