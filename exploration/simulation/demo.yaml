# By setting: the scenario of each round, and each warband's type by its name. Winners are drawn at random from
# the seed, which is one that leaves the first player, whom a newcomer signs in as, in the running for the title.
empire-in-flames:
  name: Ostermark League
  seed: 7
  scenarios: [Skirmish, The Stagecoach, Chance Encounter, Defend the Find]
  # None of these types can end in mid-season, which would leave the pairings one short.
  warbands:
    The Gilded Halberds: reikland
    The Gnawing Dark: skaven
    The Grey Sisters: sisters-of-sigmar
    Da Bad Pennies: orc-mob
    The Deep Seam Company: dwarf-treasure-hunters
    The Crooked Choir: possessed
    The Ashen Vigil: witch-hunters
    The Blackhorn Herd: beastmen
  house_rules: |
    ## On the night
    - Games start at seven. Tell your opponent if you will be late.
    - Roll table dice where your opponent can see them.

    ## Painting
    A fully painted warband earns **1 league point** at the end of the season.

wyrdcry:
  name: Ashes of the Merchant Quarter
  seed: 3
  scenarios: [Wyrdstone Hunt, Occupy, Reckoning]
  warbands:
    The Averland Free Company: mercenaries
    The Whispering Knives: clan-eshin
    The Order of the Brazier: witch-hunters
    The Pale Household: undead
  house_rules: |
    ## On the night
    - Hire any swords at the trading post before you set up.
