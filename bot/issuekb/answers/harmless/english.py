"""The English of a harmless instruction: which verbs it may have, and what they may act on."""

from functools import cache

from issuekb import bundled
from issuekb.reading.names import word_set

EVERYDAY_WORDS = bundled.MODELS / "everyday-words.txt"


@cache
def everyday_words() -> frozenset[str]:
    """Those that every tracker uses. Any other word may be the name of a package or a program."""
    return frozenset(EVERYDAY_WORDS.read_text(encoding="utf-8").split())


def _forms(verbs: str) -> frozenset[str]:
    """Each verb with its regular endings. The forms that are not English do no harm."""
    return frozenset(
        form
        for verb in verbs.split()
        for stem in (verb, verb.removesuffix("e"), verb + verb[-1], verb.removesuffix("y") + "i")
        for form in (verb, f"{verb}s", f"{stem}es", f"{stem}ed", f"{stem}ing")
    )


TELLS = _forms(
    """
    be is are was were been am have has had do does did done work fix solve resolve help seem look appear see
    saw seen think thought know knew believe guess suppose suspect hope wonder agree confirm notice note
    realize realise understand understood mean meant say said mention suggest recommend explain describe
    document report thank appreciate like love want need expect prefer hit face encounter experience reproduce
    happen occur cause fail break broke broken crash hang avoid prevent skip ignore stop keep kept leave left
    stay remain end figure find found learn miss forget forgot remember check test verify ensure read consider
    assume require support allow let make made return show print contain match exist become became go goes
    went gone come came take took manage achieve accomplish handle detect pick choose chose treat respect
    honor behave succeed finish complete continue start close mark list compare debug investigate workaround
    unblock mitigate address sort disappear settle trigger affect introduce land merge release ship produce
    generate create default fill bypass jump coexist own infer struggle misread block ask answer clarify
    imagine feel felt sound care mind bother tell told wish attempt experiment play spend spent watch observe
    discover determine identify indicate interpret parse recognize recognise raise complain warn conflict
    differ vary refer reference relate belong live matter correct improve simplify speed slow reuse cover
    accept reject refuse satisfy comply function
    """
)
"""They state, or act only on what is in front of the reader."""

ADJUSTS = _forms(
    """
    set unset pass specify change edit modify adjust tweak configure define declare write wrote written spell
    lock limit restrict increase raise lower reduce decrease double wait sleep retry rerun re-run restart
    reboot reload repeat apply reapply re-apply plan init sync export quote escape wrap prefix lowercase
    uppercase reorder reverse split combine exclude filter silence force override activate deactivate compile
    build rebuild annotate cast redo chain feed state serialize serialise stagger batch hardcode hard-code
    reference space pad trim convert redefine redeclare normalize normalise toggle flip initialize refresh
    regenerate relock re-lock rewrite shorten extend adapt customize customise tune opt nest inline indent
    sort group
    """
)
"""Each is a step in itself."""

CHOOSES = _forms("choose chose pick leave left keep kept mark list stay go going went avoid make made")
"""Among TELLS, those that can also be the whole of a step."""

PINS = _forms("pin hold constrain cap upgrade downgrade update bump revert roll")
"""Each is a step in itself, if it is the project's own version that it moves."""

BRINGS = _forms(
    """
    use add put include try run ran call invoke switch swap replace enable turn get got give gave provide
    supply place point move follow type enter select insert append prepend depend rely migrate adopt
    """
)
"""Harmless only where they act on a setting, a command or the like. "Use" is how another tool is named."""

INSTALLS = _forms("install reinstall re-install")
"""Harmless only where they act on what the reader already has, in the words of `ALREADY_OWNED`."""
ALREADY_OWNED = word_set(
    """
    the your a an all any some specific older newer previous latest correct right wrong same editable project
    projects dependencies dependency deps packages groups version python package workspace members extras
    optional regular local root its
    """
)

TAKES_AWAY = _forms("remove delete drop omit comment uncomment disable strip rename")
"""Harmless only where they act on a setting or a line."""

SETTINGS = word_set(
    """
    setting settings option options flag flags switch variable variables var vars argument arguments arg args
    parameter parameters attribute attributes field fields property properties key line lines block section
    value values timeout timeouts limit delay retries quotes slash space spaces whitespace comma prefix suffix
    pin constraint constraints marker markers annotation tag tags parallelism glob function pattern regex
    syntax
    """
)
THINGS = SETTINGS | word_set(
    """
    version versions release config configuration path paths name names id workaround approach trick solution
    command commands following below above default defaults mode error errors issue problem bug warning result
    results output behavior behaviour shell terminal environment env venv directory folder case type diff plan
    cache backend bound bounds suggestion example steps step project workspace group groups extra extras
    lockfile runner pipeline ci job machine yet back build time times apply init it this that these them both
    one same again twice instead around working work sense
    """
)
VALUABLES = word_set(
    """
    data state file files folder folders directory directories disk disks drive volume volumes table tables
    database databases row rows record records object objects resource resources instance instances server
    servers node nodes machine account accounts key keys home history contents everything all every whole
    entire old existing them user users repository repo branch environment config configuration logs log
    output network rule rules check checks access me us him her
    """
)
"""What can be lost, leaked or opened up. A verb that we don't know may act on none of them."""
SOFTWARE = word_set(
    """
    package packages library libraries lib crate gem module modules tool tools program utility app script
    scripts action provider dependency edition variant flavor flavour distribution wrapper shim helper client
    service link links page patch
    """
)
"""Never known without their name: "the compat package" may be anyone's."""

DETERMINERS = word_set(
    """
    the a an your my our its their all any every each some this that these those another both either whole
    """
)
OBJECTS = DETERMINERS | word_set("it them everything anything me us")
PARTICLES = word_set("out up off down away over back into onto in on to from at for with through")
LINKS = PARTICLES | word_set(
    """
    and or but so then because since if when whenever while until unless although though as than of by about
    after before under inside within without via per between during against which who where what why how
    whether like around across once above below whereas except despite besides
    """
)
FILLERS = word_set(
    """
    just simply also first now next finally still only even really actually basically explicitly manually
    temporarily currently always never not maybe perhaps probably please instead otherwise alternatively
    meanwhile however anyway again already definitely usually often sometimes then so yes yeah yep no ok okay
    oh ah hi hey hello well sure sorry fyi fwiw btw indeed here there too very much more most less
    """
)
SUBJECTS = word_set("i we you they one he she anyone someone everyone others people nobody nothing something")
MODALS = word_set("can could should must may might will would shall cannot")
FUNCTION_WORDS = OBJECTS | LINKS | FILLERS | SUBJECTS | MODALS
VERBS = TELLS | ADJUSTS | PINS | BRINGS | INSTALLS | TAKES_AWAY
OPENERS = word_set(
    """
    same good great nice cool awesome perfect interesting weird strange odd true right correct glad happy
    simple easy quick temporary possible current new old other similar related many several two three step
    example tip answer reason cheers regards context reference big super full further docs hmm huh wow oops
    ugh cc tl dr according given extra brand minor small main only last latest recent final alternative better
    best bad wrong unfortunate windows linux macos mac python able worth
    """
)
"""Words that start a sentence and are no verb."""
