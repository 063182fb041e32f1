"""The table of actions: keys, prompt, completion, palette, help, `do` and the manual read it."""

from tracker.commands.actions import (
    combat,
    field,
    fighters,
    files,
    odds,
    party,
    presence,
    screen,
    story,
    turns,
    wounds,
)
from tracker.commands.command import Action, Command


def _at_once(command: type[Command], key: str, summary: str) -> Action:
    return Action(command, key, summary, command.__name__.lower(), at_once=True)


# fmt: off
GROUPS: dict[str, tuple[Action, ...]] = {
    "Turns": (
        _at_once(turns.Next, "space", "End this turn and begin the next"),
        _at_once(turns.Auto, "A", "Play the non-player turns up to the next player's"),
        _at_once(turns.Rest, "r", "Rest: this turn ends, as the first of two"),
        _at_once(turns.Wait, "w", "Hold this turn, to come in later in the round"),
        Action(turns.Resume, "W", "End this turn, and bring in one who waits", "resume m"),
        Action(turns.Swap, "", "Exchange two places in the order, for good", "swap o1 o2"),
        Action(turns.Segment, "", "Let a segment pass, so that POWER returns", "segment"),
    ),
    "Blows and shots": (
        Action(combat.Attack, "a", "Strike a blow", "attack o1 at=head power=20"),
        Action(combat.Shoot, "s", "Shoot at a fighter, into a melee or at a mass",
               "shoot o1 range=80 by=l"),
        Action(combat.Volley, "v", "Two or more shoot together",
               "volley party by=cretan range=120"),
        _at_once(story.Again, ".", "Repeat the last attack, shot, volley, damage or heal"),
        Action(odds.Odds, "", "The exact odds of an action; nothing changes",
               "odds attack o1 at=head"),
        Action(odds.Compare, "=", "Rank aims and weapons; see what POWER and avoiding do",
               "compare attack o1"),
        Action(combat.Engage, "e", "Put fighters in one melee, or with the active one",
               "engage m,o1-2"),
        Action(combat.Leave, "l", "Pull fighters out of their melee", "leave m"),
    ),
    "The field": (
        Action(field.Move, "m", "Move toward somebody, so far, or away", "move away by=orc"),
        Action(field.Morale, "", "Roll a morale check now, due or not", "morale orc"),
        Action(field.Rally, "", "End a flight", "rally orc"),
        Action(field.Surprise, "", "Make them helpless until the round ends", "surprise orc"),
        Action(field.Remind, "", "Be told something as a round begins",
               "remind 4 the bridge falls"),
    ),
    "Wounds and conditions": (
        Action(wounds.Damage, "d", "Deal damage as typed, with no armour counted",
               "damage o1-3 12"),
        Action(wounds.Heal, "h", "Give back life, and mend wounds", "heal m 20"),
        Action(wounds.Condition, "c", "Give a condition, for some turns or until cured",
               "condition o1 dazed 3 thn=10"),
        Action(wounds.Cure, "C", "End a condition", "cure o1 dazed"),
        Action(wounds.Kill, "", "Kill outright", "kill o3"),
        Action(presence.Out, "", "Take from the order those who flee or surrender", "out o2"),
        Action(presence.Back, "", "Bring back those who were out", "back o2"),
    ),
    "Fighters": (
        Action(fighters.Add, "+", "Add fighters: from the library, or else all 50s",
               "add legionary x6"),
        Action(fighters.Set, "", "Change FIELDs; an empty one goes back to its formula",
               "set m str=80 life=+20"),
        Action(presence.Remove, "", "Take fighters out of the fight altogether", "remove o3"),
        Action(presence.Hide, "", "Keep fighters from the players' view", "hide o1"),
        Action(presence.Reveal, "", "Show hidden fighters to the players", "reveal o1"),
        Action(files.Import, "", "Add a roster from a spreadsheet, CSV or TOML file",
               "import party.csv"),
        Action(files.Roster, "", "Write the fighters to a new .csv, .tsv or .toml file",
               "roster fighters.csv"),
        Action(party.Party, "", "Bring the party, wounds and all, from another fight",
               "party ambush"),
        Action(fighters.Keep, "", "Keep a fighter in your library", "keep m"),
        _at_once(screen.New, "N", "Write a new fighter's sheet in a form"),
        _at_once(screen.Edit, "E", "Open a sheet in the form; Enter does so at the cursor"),
        _at_once(screen.Library, "L", "Browse and search the library"),
        _at_once(screen.Fold, "z", "Fold or open the squad at the cursor"),
        _at_once(screen.Squads, "Z", "Fold or open every squad"),
    ),
    "The story": (
        _at_once(story.Undo, "u", "Take back the last action"),
        _at_once(story.Redo, "U", "Restore what was undone"),
        Action(story.Rewind, "", "Go back to a step of the log; undo returns", "rewind 3"),
        Action(story.Note, "n", "Write a note that only the GM sees",
               "note the bridge is on fire"),
        Action(story.Roll, "", "Roll any dice", "roll 3d6+2"),
        _at_once(screen.Search, "/", "Scroll and search the log, or go back to a point"),
        _at_once(story.Summary, "S", "How the fight has gone for each fighter"),
        _at_once(screen.Forecast, "F", "Play the fight out many times, to see who wins"),
        Action(files.Export, "", "Write the story to a new .txt, .md or .csv file",
               "export story.md"),
    ),
    "The table": (
        Action(story.Rule, "", "Set a house rule for this fight", "rule missile d20"),
        _at_once(screen.House, "R", "See and change the house rules"),
        Action(story.Dice, "", "Choose whose real dice the screen asks for", "dice players"),
        Action(files.Reload, "", "Bring your corrected tables into this fight", "reload"),
        Action(files.SaveAs, "", "Carry on in a new file, history and all", "saveas spare"),
        _at_once(screen.Open, "o", "Open, start, copy or rename a fight"),
        _at_once(screen.Theme, "T", "Switch to a theme, or to the next"),
        _at_once(screen.Prompt, ":", "Type any action"),
        _at_once(screen.Palette, "p", "Search all the actions"),
        _at_once(screen.Help, "?", "Keys, actions and the reference tables"),
        _at_once(screen.Quit, "q", "Leave; everything is saved already"),
    ),
}
# fmt: on
ACTIONS = {action.verb: action for group in GROUPS.values() for action in group}
