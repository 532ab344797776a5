from multiprocessing import freeze_support

from game.cli import main

if __name__ == "__main__":
    freeze_support()  # in a bundle, a worker process begins here too
    main()
