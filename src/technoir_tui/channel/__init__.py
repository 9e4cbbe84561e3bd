"""A Discord channel that follows the players' log. It is loaded only once one is linked."""
