"""The City tab, and its editor."""

from technoir_tui.ui.gm.tabs.city.tab import CityTab

TAB = CityTab
