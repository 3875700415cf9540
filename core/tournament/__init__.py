"""What chips are worth in a tournament: its prizes, its field and its bounties."""
