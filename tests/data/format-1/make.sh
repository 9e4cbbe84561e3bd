#!/bin/sh
# How campaign/ and its expected output were made. They are frozen: never run this over them.
set -e
technoir new ./campaign --city port-ashen
cat > campaign/house.toml <<'END'
[[programs]]
name = "Diver"
verbs = ["move", "operate", "treat"]
adjectives = ["wet", "cold"]

[[gear]]
name = "Harpoon"
category = "weapons"
description = "For fish, officially."
tags = ["barbed", "silent"]

[[gear]]
name = "Bell"
rule = "mechnoir"
vehicle = true
tags = ["sealed"]

[[trumps]]
tag = "barbed"
over = "mesh"

[questions]
event-object = ["Who saw {b} at {a}?"]
END
technoir run ./campaign script.txt
sed -i 's/^name = "campaign"/name = "The Long Ebb"  # by hand/' campaign/campaign.toml
echo '. The end, for now.' | technoir run ./campaign
technoir show ./campaign --json > state.json
technoir show ./campaign --json --players > players.json
rm campaign/.holder campaign/.last-save.json
rm -f campaign/.lock
