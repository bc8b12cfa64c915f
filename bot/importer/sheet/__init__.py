"""Making a sheet or a career of what was found, and naming what was not understood."""
