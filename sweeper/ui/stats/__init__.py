"""The Best Times and Statistics windows, for both games."""

from sweeper.ui.stats.best_times import BestTimes
from sweeper.ui.stats.overview import View, where_time_went, why_lost
from sweeper.ui.stats.rival import Means, gap_parts
from sweeper.ui.stats.statistics import Statistics

__all__ = ["BestTimes", "Means", "Statistics", "View", "gap_parts", "where_time_went", "why_lost"]
