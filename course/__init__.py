"""The `course` command, and `read_table` for the lab."""
