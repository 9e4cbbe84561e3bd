"""The Plot map tab, and its views."""

from technoir_tui.ui.gm.tabs.plot.tab import PlotTab

TAB = PlotTab
