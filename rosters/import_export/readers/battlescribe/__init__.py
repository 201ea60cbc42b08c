"""Rosters of BattleScribe and New Recruit. Each container becomes `selections`, which `warband` then reads."""
