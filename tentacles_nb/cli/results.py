"""`tentacles-nb results`: a class's results files, as a page and a table."""

from argparse import Namespace

from tentacles_nb.cli.arguments import AddCommand, path


def add_to(add_command: AddCommand) -> None:
    parser = add_command("results", help="draw a class from the results files that it handed in")
    parser.set_defaults(run=run)
    parser.add_argument("folder", type=path, metavar="DIR")


def run(arguments: Namespace) -> None:
    from tentacles_nb.course.marking import PAGE, TABLE, results
    from tentacles_nb.files.writing import write

    table, page = arguments.folder / TABLE, arguments.folder / PAGE
    found = results(arguments.folder, table)
    write(page, found.page())
    print(f"{found!r}\n\nOpen {page} to see the class. The table is in {table}.")
