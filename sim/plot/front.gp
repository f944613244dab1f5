# Area against throughput. label: the title, the name of the area, the varied keys, then each
# point's values.
set datafile columnheaders
width = 1000
height = 620
@open_picture
set title label[1] font ',14'
set xlabel label[2]
set ylabel 'Throughput, bytes a node a cycle'
stats 'points.csv' using 'area':'throughput' nooutput
wide = STATS_max_x - 0.98 * STATS_min_x
tall = STATS_max_y - 0.98 * STATS_min_y + 1e-9
set xrange [STATS_min_x - 0.08 * wide:STATS_max_x + 0.2 * wide]
set yrange [STATS_min_y - 0.1 * tall:STATS_max_y + 0.2 * tall]
set key bottom right
if (label[3] ne '') { set label 'Each point: '.label[3] at graph 0.02, 0.96 }
set datafile missing NaN
on_front(wanted) = column('on_front') == wanted ? column('throughput') : NaN
plot 'points.csv' using 'area':(on_front(1)) with steps linetype 1 linewidth 1 notitle, \
     '' using 'area':(on_front(1)) with points linetype 1 pointsize 1.4 title 'on the front', \
     '' using 'area':(on_front(0)) with points linetype 2 pointtype 4 pointsize 1.4 \
         title 'another is as small and as fast', \
     '' using 'area':(on_front(1)):(label[$0 + 4]) with labels left offset 1, 0.7 font ',10' notitle, \
     '' using 'area':(on_front(0)):(label[$0 + 4]) with labels left offset 1, -0.7 font ',10' notitle
