"""Tie-breaks and ranking. Standings are always computed afresh from what each table earned."""

from scoring.standings.ranking import Row, rank
from scoring.standings.records import Played, Record
from scoring.standings.tiebreaks import TieBreak

__all__ = ["Played", "Record", "Row", "TieBreak", "rank"]
