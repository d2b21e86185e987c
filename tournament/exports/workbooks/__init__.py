"""Workbooks to publish. Each worksheet is first described as a `Worksheet`, which `writer` then lays out and styles."""

from tournament.exports.workbooks.books import Workbook, event_workbook, standings_workbook

__all__ = ["Workbook", "event_workbook", "standings_workbook"]
