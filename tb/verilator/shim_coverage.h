// Sums Verilator's coverage counters over all instances of a module, all routers and all runs.
// Verilator's own table would keep every point of every router, and take a second for each.
#ifndef TORUS_TB_VERILATOR_SHIM_COVERAGE_H
#define TORUS_TB_VERILATOR_SHIM_COVERAGE_H

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

extern "C" {
#include "tb/engine/engine.h"
}

// One router's counters, in the order in which Verilator declares them.
using cover_counters = std::vector<uint32_t *>;

class cover_totals
{
  public:
    // The router that is constructed next declares its counters into `counters`.
    void open(cover_counters &counters)
    {
        std::lock_guard<std::mutex> alone(lock);
        routers.insert(&counters);
        newest = &counters;
    }

    void close(cover_counters &counters)
    {
        collect(counters, false);
        std::lock_guard<std::mutex> alone(lock);
        routers.erase(&counters);
    }

    // All routers are alike, so only the first has to describe its counters.
    bool wants_words() const
    {
        return newest->size() == total_of_counter.size();
    }

    void declare(const cover_declaration &declaration)
    {
        std::lock_guard<std::mutex> alone(lock);
        if (wants_words())
            total_of_counter.push_back(total_for(declaration.words));
        newest->push_back(declaration.counter);
    }

    // Moves a router's counts into the totals. Points may share a counter.
    void collect(const cover_counters &counters, bool only_lines)
    {
        std::lock_guard<std::mutex> alone(lock);
        for (size_t at = 0; at < counters.size(); at++)
            if (cover_count &total = totals[total_of_counter[at]];
                !only_lines || total.kind == COVER_LINE)
                total.count += *counters[at];
        for (uint32_t *counter : counters)
            *counter = 0;
    }

    // What these routers have counted since their counts were last collected.
    size_t read(const std::deque<cover_counters> &some, cover_count *counts, size_t room)
    {
        std::lock_guard<std::mutex> alone(lock);
        for (size_t at = 0; at < std::min(room, totals.size()); at++) {
            counts[at] = totals[at];
            counts[at].count = 0;
        }
        for (const cover_counters &counters : some)
            for (size_t at = 0; at < counters.size(); at++)
                if (total_of_counter[at] < room)
                    counts[total_of_counter[at]].count += *counters[at];
        return totals.size();
    }

    // And starts again from zero.
    const std::vector<cover_count> &take()
    {
        for (const cover_counters *counters : routers)
            collect(*counters, false);
        listed.assign(totals.begin(), totals.end());
        for (cover_count &total : totals)
            total.count = 0;
        std::stable_sort(listed.begin(), listed.end(), [](const auto &a, const auto &b) {
            return std::make_tuple(std::string_view(a.file), a.line, a.column) <
                   std::make_tuple(std::string_view(b.file), b.line, b.column);
        });
        return listed;
    }

  private:
    // Of "u_x.g_from[1].g_to[2].g_way.hop", the label and the indices since the last instance,
    // "hop[1][2]". Only a name tells a generate block from an instance.
    static std::string name_in_loops(std::string path, const std::string &label)
    {
        for (auto [code, bracket] : {std::pair{"__BRA__", "["}, std::pair{"__KET__", "]"}})
            for (size_t at; (at = path.find(code)) != std::string::npos;)
                path.replace(at, std::string_view(code).size(), bracket);
        std::string indices;
        std::istringstream parts(path);
        for (std::string part; std::getline(parts, part, '.');)
            if (part.rfind("g_", 0) != 0 && part != label)
                indices.clear();
            else if (part.back() == ']')
                indices += part.substr(part.find('['));
        return label + indices;
    }

    const char *keep(const std::string &text)
    {
        return texts.insert(text).first->c_str();
    }

    size_t total_for(const std::vector<std::string> &words)
    {
        std::map<std::string, std::string> said;
        for (size_t at = 0; at + 1 < words.size(); at += 2)
            said[words[at]] = words[at + 1];
        std::string page = said["page"].substr(0, said["page"].find('/'));
        cover_kind kind = page == "v_toggle" ? COVER_TOGGLE
                          : page == "v_user" ? COVER_POINT
                                             : COVER_LINE;
        std::string name = said["comment"];
        cover_count point = {kind,
                             keep(said["filename"]),
                             std::stoi(said["lineno"]),
                             std::stoi(said["column"]),
                             keep(kind == COVER_POINT ? name_in_loops(said["hier"], name) : name),
                             keep(page),
                             keep(said["linescov"]),
                             0};
        auto [place, is_new] =
            by_place.try_emplace({point.file, point.line, point.column, point.name}, totals.size());
        if (is_new)
            totals.push_back(point);
        return place->second;
    }

    std::mutex lock;
    std::set<std::string> texts;
    std::vector<cover_count> totals;
    std::map<std::tuple<const char *, int, int, const char *>, size_t> by_place;
    std::vector<size_t> total_of_counter;
    std::vector<cover_count> listed;
    std::set<const cover_counters *> routers;
    cover_counters *newest = nullptr;
};

#endif
