from sweeper.ui.kit import Subscription as Subscription
