# What all pictures share. A script sets width and height, and then does `@open_picture`.
set encoding utf8

set datafile separator tab
stats 'labels.txt' using 0 nooutput
array label[STATS_records]
stats 'labels.txt' using (label[$0 + 1] = strcol(2), 0) nooutput
set datafile separator comma

open_picture = "if (is_svg) { set terminal svg size width,height noenhanced font 'sans,13' \
    background 'white' } else { set terminal pngcairo size width,height noenhanced font 'sans,11' }; \
    set output 'picture'"

# Okabe and Ito's colours, and a mark of its own for each.
array colour[7] = ['#0072B2', '#D55E00', '#000000', '#009E73', '#CC79A7', '#E69F00', '#56B4E9']
array mark[7] = [7, 5, 9, 13, 11, 3, 15]
do for [at = 1:7] { set linetype at linecolor rgb colour[at] linewidth 2 pointtype mark[at] }
set linetype cycle 7
set grid linecolor rgb '#cccccc' linewidth 1 dashtype solid back
set border 3 linecolor rgb '#444444'
set tics nomirror out
set key opaque reverse Left
