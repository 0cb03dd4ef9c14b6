"""The `course` command. Each subcommand imports what it needs, so that `--help` is instant."""

import click

from course.material import find_lesson, lessons


@click.group()
def main() -> None:
    """Axes, Clusters, Neurons: PCA, clustering and the first neural networks."""


@main.command()
@click.argument("names", metavar="[LESSON]...", nargs=-1)
def refresh(names: tuple[str, ...]) -> None:
    """Run the lessons in notebooks/ and store their outputs (for authors)."""
    from course.refresh import refresh as refresh_lesson

    for path in [find_lesson(name) for name in names] or lessons():
        click.echo(f"{path.stem}: {'updated' if refresh_lesson(path) else 'unchanged'}")
