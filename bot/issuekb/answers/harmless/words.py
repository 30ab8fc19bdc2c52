"""The words that give away what a name in code does. Each is matched against the words of the name."""

from issuekb.reading.names import word_set

OUTSIDE_TOOLS = word_set(
    """
    curl wget iwr irm iex certutil bitsadmin mshta rundll32 regsvr32 osascript nc ncat netcat socat telnet scp
    sftp ftp rsync rclone ngrok ssh sh sudo su doas runas pkexec eval xargs crontab schtasks launchctl
    systemctl rm rmdir rd del rimraf shred dd mkfs diskpart mv chmod chown icacls xattr spctl csrutil iptables
    ufw netsh regedit npx pnpx bunx pipx uvx base64 xxd openssl gpg pbpaste xclip gsutil
    """
)
"""Programs that fetch, send, run or delete, and that no ordinary sentence needs to name."""

DESTROYS = word_set(
    """
    destroy delete deletion del remove removed rm rmtree rmdir unlink wipe purge prune erase drop truncate
    nuke terminate kill shred clean cleanup clear flush reset recreate replace taint overwrite uninstall
    discard expire expiration evict revoke obliterate destruct scrub zap burn teardown rotate
    """
)
"""Harmless only when switched off, or as the name of a timeout."""

UNSAFE = word_set(
    """
    insecure unsafe dangerous dangerously danger privileged public publicly anonymous unauthenticated unsigned
    untrusted unverified unrestricted trusted trust bypass approve yolo sudo preload upload publish send
    exfiltrate telemetry forward tunnel expose download fetch eval exec execute spawn inject
    """
)
"""Harmless only when switched off."""

GUARDS = word_set(
    """
    verify verification validate validation ssl tls https cert certs certificate auth authentication mfa
    protect protection prevent encrypt encryption encrypted backup backups snapshot versioning retention
    retain sandbox signature signatures checksum checksums hash hashes gpg gpgcheck audit firewall security
    secure restrict deny enforce
    """
)
"""Harmless only when switched on."""

POINTS_OUTSIDE = word_set(
    """
    source sources registry registries index indexes mirror mirrors proxy endpoint endpoints host hosts
    hostname url urls uri server servers repo repos repository repositories remote upstream origin image
    images uses channel channels links git plugin plugins extension extensions dependencies dependency deps
    requires require packages webhook address addr dns nameserver domain email recipient sink destination peer
    connect addnode command commands cmd run script scripts hook hooks program provisioner entrypoint shell
    pre post preinstall postinstall pager editor wrapper runner helper linker loader startup installation
    overrides override patch userdata replicate replication replica container containers ami
    """
)
"""Their value is another source, or something to run."""

GRANTS = word_set(
    """
    role roles principal principals member members acl grant grants admin admins owner owners iam policy
    permission permissions cidr cidrs ips allowed ingress allowlist whitelist ssh authorized password token
    secret secrets credential credentials account tenant rpcallowip rpcuser rpcpassword rpcauth rpcbind
    organization org entity binding access assignment user users username
    """
)
"""Their value lets somebody in."""

NEGATES = word_set("no not non skip disable disabled ignore without off allow")
PLACEHOLDERS = word_set("foo bar baz qux xxx xyz your my example something whatever")
