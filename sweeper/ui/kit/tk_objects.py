from sweeper.ui.kit.worker import BooleanVar as BooleanVar
from sweeper.ui.kit.worker import IntVar as IntVar
from sweeper.ui.kit.worker import PhotoImage as PhotoImage
from sweeper.ui.kit.worker import StringVar as StringVar
