"""What chips are worth in a tournament: ICM and payouts."""
