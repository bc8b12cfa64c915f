"""Reading a GM's own table of results: `layouts` brings its numbers to the front, and `rows` reads them."""
