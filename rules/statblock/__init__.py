"""Reading pasted stat blocks, by finding labels and their values wherever a layout puts them.

`cells` and `scan` turn text into findings, `blocks` deals those out to characters, and `sheets` and `schemes` make
sense of each. `entries` reads their lists, and `doubts` holds what was not understood. Every step passes over its
input a fixed number of times.
"""
