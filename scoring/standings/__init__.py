"""Tie-breaks and ranking. Standings are always computed afresh from what each table earned."""

from scoring.standings.ranking import Row, across_groups, rank
from scoring.standings.records import POINTS, Field, Played, Record
from scoring.standings.tiebreaks import TieBreak

__all__ = ["POINTS", "Field", "Played", "Record", "Row", "TieBreak", "across_groups", "rank"]
