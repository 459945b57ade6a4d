"""What the codes that fit add up to: how many they are, and what holds of them all."""
