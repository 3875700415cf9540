"""What a decision cost, and what that loss is called. The review and the trainers share it."""
