"""Reading pasted stat blocks, by finding labels and their values wherever a layout puts them.

`own_sheet`, `ticks` and `gear_tables` rewrite a sheet's own layouts as plain lists. `cells` and `scan` turn text into
findings, `blocks` deals those out to characters, and `sheets` and `schemes` make sense of each. `sorting`, `entries`
and `worn` read their lists, `doubts` holds what was not understood, and `leftovers` finds what nothing has used. JSON
goes to `trees` instead of the scan. Every step passes over its input a fixed number of times.
"""
