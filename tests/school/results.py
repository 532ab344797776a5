"""A class's results, as a teacher reads them."""

import csv
import re


def rows_of(table, kind, *columns):
    """These columns of the CSV's rows of one kind."""
    text = table if isinstance(table, str) else table.decode("utf-8-sig")
    rows = csv.DictReader(text.splitlines())
    return [tuple(row[column] for column in columns) for row in rows if row["kind"] == kind]


def summary_of(page, pupil):
    """For each lesson: the best, the attempts, the hints, the predictions right and the notes."""
    text = page if isinstance(page, str) else page.decode()
    section = text.partition(f"<h1><bdi>{pupil}</bdi>")[2].partition("</section>")[0].partition("</table>")[0]
    rows = (re.split("<td.*?>", row)[1:] for row in section.split("<tr>")[2:])
    rows = ([re.sub("<.*?>", "", cell).strip() for cell in row] for row in rows)
    return {title: figures for title, *figures in rows}
