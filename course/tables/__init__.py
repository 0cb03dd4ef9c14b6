"""Read a student's own table, and save the results. docs/lab.md gives the rules."""
