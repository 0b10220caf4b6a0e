# A housing association's queues, staff and tickets.
use strict;
use warnings;
use RT -init;
use MIME::Entity;

sub make {
    my ($class, @values) = @_;
    my $record = "RT::$class"->new(RT->SystemUser);
    my ($id, @said) = $record->Create(@values);
    die "$class: $said[-1]" unless $id;
    return $record;
}

my $root = RT::User->new(RT->SystemUser);
$root->Load('root');
$root->SetDisabled(1);
my @staff = map {
    my $name = (qw(swarm other))[$_ - 1];
    make(User => Name => $name, Password => "swarm-pass-$_", EmailAddress => "$name\@example.com", Privileged => 1,
        RealName => ucfirst($name) . ' Caretaker', Organization => 'Linden Housing', City => 'Leeds');
} 1, 2;
for my $right (qw(
    SeeQueue ShowTicket ShowTicketComments CreateTicket ModifyTicket DeleteTicket ReplyToTicket CommentOnTicket
    OwnTicket TakeTicket StealTicket Watch SeeCustomField ModifyCustomField ModifySelf CreateSavedSearch
    LoadSavedSearch EditSavedSearches ShowSavedSearches ShowConfigTab AdminQueue SeeGroup AdminGroup
)) {
    my ($ok, $said) = RT->PrivilegedUsers->PrincipalObj->GrantRight(Right => $right, Object => RT->System);
    die "$right: $said" unless $ok;
}

my @queues = map { make(Queue => Name => $_, Description => "Tenants' requests: \l$_") } qw(Repairs Gardens Lettings);
RT::Group->new(RT->SystemUser)->CreateUserDefinedGroup(Name => $_, Description => "The \l$_ on call")
    for qw(Plumbers Electricians Gardeners);
my $flat = make(CustomField => Name => 'Flat', Type => 'FreeformSingle', LookupType => 'RT::Queue-RT::Ticket');
$flat->AddToObject(RT::Queue->new(RT->SystemUser));

my @troubles = ('Dripping tap', 'Broken gate', 'Lost key', 'Cold radiator', 'Fallen branch', 'Noisy lift', 'Damp wall');
my @houses = map {"$_ House"} qw(Alder Birch Cedar Elm Hazel Larch Maple Oak Rowan Willow Yew);
for my $n (0 .. 164) {
    my $subject = "$troubles[$n % 7] at $houses[$n % 11]";
    make(Ticket =>
        Queue => $queues[$n % 5 < 4 ? 0 : 1 + $n % 2]->id,
        Subject => $subject,
        Status => $n % 13 == 6 ? 'resolved' : $n % 2 ? 'open' : 'new',
        Owner => (@staff, RT->Nobody)[$n % 3]->id,
        Requestor => 'tenant' . $n % 17 . '@example.com',
        Priority => (0, 50, 100, 50)[$n % 4],
        TimeEstimated => 15 + $n % 4 * 10,
        'CustomField-' . $flat->id => (1 + $n % 9) . 'B',
        MIMEObj => MIME::Entity->build(Subject => $subject, Data => "$subject. Please ring before you come."),
    );
}
