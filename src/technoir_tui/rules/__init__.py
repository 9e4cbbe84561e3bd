"""The game: models, and functions over them. Dice come in as an argument; there is no I/O.

Where to look:

What is stored  campaign, character, prep, city, city_edits, handbook, vocabulary
One move        world, play, events, moves
People          roster, creation, departures, merging, presence
Sheets          adjectives, relationships, gear, vehicles, money, favors, economy
An action       attempts, pools, actions, outcomes, telling
Time            scenes, staging, contention, lethal, restoration
The mystery     plot, leads, clues, plans, notes
Cities          cities, city_editing, city_stats, city_gaps, reloading, kits, house
The players     secrecy, revealing, offstage, sight, suspense, seats
Optional rules  variants, mechnoir, cards, surprise, medicine
"""
