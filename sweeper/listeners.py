from sweeper.game import Subscribers as Subscribers
