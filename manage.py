#!/usr/bin/env python3
from campaign.cli import main

if __name__ == "__main__":
    main()
