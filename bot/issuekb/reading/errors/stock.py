"""What Terraform, OpenTofu, the plugin SDK and the plugin framework say, whichever provider is at fault.

These words are the same for unrelated faults, so only what is set into them tells two reports apart.
"""

import re

from issuekb.patterns import regex
from issuekb.reading.terraform.addresses import ADDRESS, PATH, without_indexes

HEADING = r"""(?:
    (?: (?:Provider|Terraform)\ (?:produced|return|deferred|does\ not|configuration|Server)
      | Invalid | Unsupported | Unsuitable | Unexpected | Unknown | Undefined | Unassigned | Uninitialized
      | Incorrect | Inconsistent | Incompatible | Conflicting | Duplicate | Reserved | Redundant | Extra
      | Missing\ (?!expected) | Insufficient | Too\ many | Not\ enough | Bad\ map | Null\ value | No\ value
      | Reference\ to | Self-referen | Attribute | Argument | Ephemeral | Write-?[Oo]nly | Saved\ plan
      | Value\ (?:for|assigned) | Output\ refers | Instance\ cannot | Import\ (?:returned|to) | Empty\ [RS]
      | Configuration\ (?:for|contains) | Resource\ (?:Import|Type|already|instance|has\ no|p[a-z]+condition)
      | (?:Data\ Source|Action|Function|List\ ?Resource|State\ Store)\ (?:Type|Name) | Expected\ Object\ Type
      | No\ (?:Terraform\ )?configuration | Multiple\ import | Restricted\ Resource | (?:JSON|UTF-8)\ Invalid
      | Move\ Resource | Error\ in\ function | Cannot\ (?:import|apply) | Schema\ Using | InternalValidate
      | Unable\ to\ (?:Convert|Read\ Previously|Create\ Empty|(?:Upgrade|Move)\ Resource)
      | (?i: failed\ to\ (?:load\ (?:plugin|state)|(?:install|get)\ provider|query\ available
                         |(?:save|persist|serialize)\ state|(?:en|de)code\ (?:resource|result))
           | error\ (?:acquiring|releasing|modifying|(?:en|de)coding|converting|handling)
             \ (?:\w+\ ){0,3}(?:state|plan|schema|value|data)\b )
      | (?:\w+\ ){0,4}(?:Conversion|Validation|Modification|Implementation|Equality|Read|Write|Type)
        \ (?:\w+\ )?Error
    )[\w\ '",/-]{0,70}
)"""
"""The summaries, by family. Each only announces the detail below it."""

MISMATCH = r"""(?:
    was\ (?:cty\.|null,|known,|absent,|present,) | block\ (?:count|set\ length|key)\ | length\ changed
  | (?:new\ )?element\ \S{1,100}\ has\ | (?:planned|actual)\ (?:set\ element|value|for|unknown)
  | inconsistent\ values\ for | wrong\ final\ value | attribute\ representing
)"""
"""How Terraform says that a value is not what was planned. It follows the attribute's path."""

DETAIL = rf"""(?:
    When\ (?:applying\ changes\ to|expanding\ the\ plan\ for)\b
  | Provider\ "\S{{1,200}}"\ planned\ an?\b | After\ the\ apply\ operation,\ the\ provider
  | An\ unexpected\ error\ was\ encountered\ (?:trying|while|when)
  | Received\ (?:unknown|null)\ value,\ however | This\ resource\ was\ implemented\ with
  | Root\ (?:resource|object)\ was\ (?:present|absent) | AttributeName\("
  | (?<![\w\]])(?<!^-\ )\.{PATH}:\ {MISMATCH}
  | Invalid\ address\ to\ set: | timeout\ while\ waiting\ for\ (?:state|plugin)
  | An\ argument\ named\ " | The\ argument\ "\w+"\ is\ required | Blocks\ of\ type\ "
)"""
"""Openings that are known for an error even where the reporter left out its heading."""

_SDK_MESSAGE = r"""(?:
    expected\ (?:(?:length|type|value)\ of\ )?\S{1,200}\ to\ (?:not\ )?(?:be|match|contain)\b
  | invalid\ value\ for\ \S{1,200}\ \( | conflicts\ with\ | (?:one|all)\ of\ `[^`]{1,400}`\ (?:must|can)
  | (?:doesn't|does\ not)\ support\ (?:import|update|resource|data\ source) | unknown\ resource\ type
  | unexpected\ state\ '[^']{0,60}',\ wanted\ target(?!.{0,100}last\ error:\ [^%<]) | couldn't\ find\ resource
  | is\ not\ a\ valid\ key | only\ operates\ on\ computed | ForceNew:\ | Cannot\ set\ new\ diff
  | required\ field\ is\ not\ set | invalid\ or\ unknown\ key | must\ be\ a\ (?:map|list) | ^Cycle:
  | source\ data\ must\ be\ an\ array | got\ unconvertible\ type | diffs\ didn't\ match | empty\ result
  | a\ (?:number|bool|string)\ is\ required | unsupported\ attribute\ " | The\ provider\ returned\ a
)"""
_ASKS_FOR_A_REPORT = r"""(?:
    This\ is\ (?:always|almost\ always|either|likely|typically|a\ bug|an?\ (?:issue|error|problem))\b
  | This\ likely\ indicates | (?:Please\ r|R)eport\ th | Please\ (?:give|tell|contact)\ the
)"""
_REST_OF_SENTENCE = r"(?:[^.:]|[.:](?=\S))*+[.:]?"

_IS_HEADING = regex(HEADING, re.VERBOSE)
_IS_STOCK = regex(
    rf"""^{HEADING}(?:$|[:.]) | ^Provider\ produced | {DETAIL} | {_SDK_MESSAGE}
      | provider\ developers?\b | bug\ in\ the\ provider
    """,
    re.VERBOSE,
)
_PADDING = regex(
    rf"""(?: {_ASKS_FOR_A_REPORT}
           | (?:An|There\ was\ an)\ unexpected\ (?:error|issue)\b | There\ was\ an\ error\ reading\ the\ saved
           | When\ validating\ the\ (?:provider\ )?schema | Use\ the\ corresponding
           | All\ values\ must\ be\ known | (?:Terraform|OpenTofu)\ will\ still | Only\ pre-existing
           | The\ resource\ may\ have\ been | Applying\ the\ configuration\ again | Import\ the\ resource\ if
           | For\ (?:more\ |further\ )?(?:information|details) | \bSee\ https?:
           | (?<=\.\ )(?: Please | If\ (?:you|this|the\ (?:issue|problem|error)) | Refer\ to | Make\ sure
                        | Ensure | Try | Did\ you\ mean | To\ (?:learn|fix|resolve|work\ around|import) )\b
         ){_REST_OF_SENTENCE}
    """,
    re.VERBOSE,
)
_PREAMBLES = tuple(
    (regex(pattern, re.VERBOSE), replacement)
    for pattern, replacement in (
        (r":?\ ?When\ (?:applying\ changes|expanding\ the\ plan).{0,600}?new\ value(?::|\ for)", ":"),
        (r"When\ expanding\ the\ plan.{0,600}?(?=changed\ the\ planned)", "provider "),
        (rf"""Provider\ "\S{{1,200}}"\ planned\ an\ invalid\ value\ for\ {ADDRESS}(?=\.[a-z_])""", ""),
        (r"After\ the\ apply\ operation,\ | While\ attempting\ to\ import.{0,400}?,\ (?=the\ provider)", ""),
        (rf"""Error\ decoding\ "{ADDRESS}"\ from\ (?:prior|previous)\ state:""", ""),
        (r"""(?<=[Pp]rovider)\ "(?:provider\[|registry\.)\S{1,200}" """, ""),
        # The reporter's own address gives way to the attribute after it, or else to its type.
        (rf"(?<=value\ for\ ){ADDRESS}(?=\.[a-z_])", ""),
        (rf"(?<=\ for\ ){ADDRESS}", r"\g<type>"),
        (r"Suggested\ (?:`types`\ |Pointer\ )?Type:\ \S+", ""),
        # The path comes last, where a short line would lose it.
        (r"(Received\ (?:unknown|null)\ value.{0,200}?)\ (Path:\ [a-z_]\S*)", r"\2: \1"),
    )
)
_ATTRIBUTE = regex(
    rf"""(?:^|:\ |value\ for\ )\.({PATH}) | \bPath:\ ({PATH})
      | (?:[Aa]rgument(?:\ named)?|[Aa]ttribute(?:\ named)?|of\ type)\ "({PATH})"
      | \bexpected\ (?:(?:length|type|value)\ of\ )?"?({PATH})"?\ to\ | (?:^|:\ )"({PATH})":
      | \bAttribute\ ({PATH})\ (?:value|string|list|set|map|must|supports|requires)
    """,
    re.VERBOSE,
)
_STATE_STEP = regex(r'AttributeName\("(\w{1,80})"\)')


def is_heading(summary: str) -> bool:
    return bool(_IS_HEADING.fullmatch(summary.rstrip(".")))


def is_stock(message: str) -> bool:
    return bool(_IS_STOCK.search(message))


def without_stock(message: str) -> str:
    """Without the preambles, the advice and the requests to report it."""
    message = " ".join(_PADDING.sub("", message).split())
    for pattern, replacement in _PREAMBLES:
        message = pattern.sub(replacement, message)
    return " ".join(message.split()).replace(": :", ":").strip(": ")


def attribute_in(message: str) -> str | None:
    """The attribute that a stock sentence is about, such as `rule.port`."""
    if steps := _STATE_STEP.findall(message):
        return ".".join(steps)
    found = _ATTRIBUTE.search(message)
    return without_indexes(found[found.lastindex or 0]) if found else None
