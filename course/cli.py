"""The `course` command. Each subcommand imports what it needs, so that `--help` is instant."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path

import click

from course.material import find_lesson, lessons
from course.work_folder import WorkFolder

FOLDER = click.Path(file_okay=False, path_type=Path)


@contextmanager
def copying_to(path: Path) -> Iterator[None]:
    """Turn a full or locked disk into a plain message."""
    try:
        yield
    except OSError as error:
        raise click.ClickException(
            f"Could not finish copying the course to {path}: {error}\n"
            "No file was damaged. Put that right and run the command again."
        ) from None


@click.group()
def main() -> None:
    """Axes, Clusters, Neurons: PCA, clustering and the first neural networks."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may lack the letters of a path


@main.command()
@click.argument("path", metavar="[DIR]", type=FOLDER, default="my-course")
@click.option("--copy-only", is_flag=True, help="Stop after the copy.")
def start(path: Path, copy_only: bool) -> None:
    """Copy the lessons to DIR (my-course) and open the first.

    Run it again to carry on, or after an upgrade. It never overwrites a file that you changed.
    """
    with copying_to(path):
        folder = WorkFolder(path)
        folder.update()
    if not copy_only:
        from course.jupyterlab import serve

        serve(folder, folder.path / "notebooks" / lessons()[0].name)


@main.command()
@click.argument("name", metavar="LESSON")
@click.argument("path", metavar="[DIR]", type=FOLDER, default="my-course")
def present(name: str, path: Path) -> None:
    """Show a lesson as slides, with live code.

    LESSON is a number (7), part of a name (kmeans_steps) or the path of a notebook. What is
    shown is a copy in the work folder DIR (my-course), so the lesson itself never changes.
    """
    from course.slides import as_deck, show

    lesson = Path(name) if Path(name).is_file() else find_lesson(name)
    slides, wanted = as_deck(lesson), f"{lesson.stem}.slides.ipynb"
    with copying_to(path):
        folder = WorkFolder(path)
        folder.update()
        deck = folder.place(f"notebooks/{wanted}", slides)
    if deck.name != wanted:
        click.echo(f"Kept your edits in {wanted}. Showing a clean copy, {deck.name}.")
    show(folder, deck)


@main.command()
@click.argument("path", metavar="DIR", type=FOLDER)
@click.option("--solutions", is_flag=True, help="Make the instructor's edition.")
def export(path: Path, solutions: bool) -> None:
    """Build the course as a book in DIR. It opens from disk, with no network.

    It never overwrites or deletes a file that it did not write.
    """
    from course.book.build import export as export_book

    with copying_to(path):
        export_book(path, solutions)


@main.command()
@click.argument("names", metavar="[LESSON]...", nargs=-1)
def refresh(names: tuple[str, ...]) -> None:
    """Run the lessons in notebooks/ and store their outputs (for authors)."""
    from course.refresh import refresh as refresh_lesson

    for path in [find_lesson(name) for name in names] or lessons():
        click.echo(f"{path.stem}: {'updated' if refresh_lesson(path) else 'unchanged'}")
