"""The chief referee's decisions: penalties, head starts, orders of tied teams."""
