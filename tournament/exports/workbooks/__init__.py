"""Workbooks to publish. Each sheet is first described as a `Page`, which `writer` then lays out and styles."""

from tournament.exports.workbooks.books import Workbook, event_workbook, standings_workbook

__all__ = ["Workbook", "event_workbook", "standings_workbook"]
