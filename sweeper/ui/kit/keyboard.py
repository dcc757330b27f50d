from sweeper.ui.kit.events import KeyRepeats as KeyRepeats
