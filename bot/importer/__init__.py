"""Reading pasted stat blocks, tables and other tools' JSON as character sheets or careers.

A text becomes a `Block` for each character in it, and each block becomes a sheet or a career. The ways in are
`sheet.sheets.read_sheets` and `sheet.schemes.read_schemes`.

- `text/` finds labels, values and headings in running text and in tables, wherever a layout puts them.
- `json/` makes blocks of JSON: Foundry's, Roll20's, or of no known schema.
- `sheet/` makes a sheet or a career of a block, and finds the words of the input that were not used.

The modules beside them are shared:

- `block` defines the block, and `blocks` picks the reader and deals what `text/` finds out to the characters.
- `words` and `weapon_words` hold the English, Polish and French vocabulary.
- `entries` reads the entries of a list, and `worn` reads armour.
- `doubts` holds what was not understood, and puts it into sentences.

Every step passes over its input a fixed number of times.
"""
