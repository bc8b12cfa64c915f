"""A brawl's odds, found by rolling it many times."""
