"""What kernels are made of: decorators, vectors, randomness, threads. Read `kernel.py` first."""
