"""`python -m course`, for where the `course` script is not on the PATH."""

from course.cli import main

main(prog_name="course")
