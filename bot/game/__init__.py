"""What a table can do, one transaction each: check who may, load, call the rules, save."""
