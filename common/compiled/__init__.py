"""What kernels are built from: a decorator, vectors, random numbers. Read `kernel.py` first."""
