from sweeper.ui.kit.widgets import Paragraph as Paragraph
from sweeper.ui.kit.widgets import wrapped as wrapped
