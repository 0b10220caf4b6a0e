# A town's associations, each with a list, subscribers and a few documents.
use strict;
use warnings;
use Sympa::Process;
use Conf;
use Sympa::DatabaseManager;
use Sympa::List;
use Sympa::Log;
use Sympa::Spindle::ProcessRequest;
use Sympa::User;
use Sympa::WWW::SharedDocument;

Conf::load(Conf::get_sympa_conf(), 'no_db') or die 'The configuration has errors';
Sympa::Log->instance->{level} = 0;
Sympa::Log->instance->openlog('LOCAL1', 'unix');
Sympa::DatabaseManager::probe_db() or die 'No database';
Conf::load() && Conf::checkfiles_as_root() && Conf::checkfiles() or die 'Folders are missing';
Sympa::DatabaseManager->instance->do_query('PRAGMA synchronous = OFF');

my @owners = map { {email => "$_\@example.com", gecos => ucfirst($_) . ' Valbrune'} } qw(swarm other);
Sympa::User::add_global_user({%{$owners[$_ - 1]}, password => "swarm-pass-$_", lang => 'fr'}) or die for 1, 2;

my @first = qw(Adèle Bruno Camille Denis Elise Fabien Gaëlle Hugo Inès Jules Karine);
my @last = qw(Vidal Roux Aubert Marchand Perrin Colin Tessier Boyer Noel Faure Lemoine Guerin Dumas);
my @lists = (
    [chorale => 'Répétitions et concerts de la chorale', 'arts', 64],
    [jardins => 'Parcelles des jardins partagés', 'science', 58],
    [marche => 'Commerçants du marché du samedi', 'economics', 37],
    [theatre => 'Atelier de théâtre amateur', 'arts', 31],
    [gazette => 'Rédaction de la gazette', 'news', 28],
    [echecs => "Tournois du club d'échecs", 'recreation', 33],
);
for my $n (0 .. $#lists) {
    my ($name, $subject, $topic, $size) = @{$lists[$n]};
    my $owner = $owners[$n == $#lists];
    Sympa::Spindle::ProcessRequest->new(
        context => $Conf::Conf{domain}, action => 'create_list', sender => $owner->{email},
        scenario_context => {skip => 1},
        parameters => {
            listname => $name, subject => $subject, topics => $topic, type => 'discussion_list', lang => 'fr',
            owner => [$owner], creation_email => $owner->{email}, description => "$subject, à Valbrune.",
        },
    )->spin;
    my $list = Sympa::List->new($name, $Conf::Conf{domain}) or die "No list $name";
    $list->add_list_member($owner, map {
        my $k = $_ + 7 * $n;
        {   email => lc($last[$k % 13]) . ($k + 10) . '@example.' . qw(org net com)[$k % 3],
            gecos => "$first[$k % 11] $last[$k % 13]",
            date => 1_700_000_000 + $k * 37 % 101 * 86_400,
            reception => qw(mail mail digest nomail)[$k % 4],
        }
    } 1 .. $size);
    my %rights = (owner => $owner->{email}, scenario => {read => 'public', edit => 'owner'});
    my $shared = Sympa::WWW::SharedDocument->new($list);
    $shared->create or die "No documents for $name";
    $shared = Sympa::WWW::SharedDocument->new($list);
    $shared->create_child($_, type => 'directory', %rights) for qw(bilans photos);
    for my $title (qw(statuts calendrier cotisations contacts)) {
        $shared->create_child("$title.txt", type => 'file', %rights,
            content => "\u$title : $subject.\n" x length $title) or die "No $title";
    }
}
