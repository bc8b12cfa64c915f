"""The real bot on a simulated Discord, in a browser: loopback only, with a throwaway database."""
