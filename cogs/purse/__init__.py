"""/purse."""
