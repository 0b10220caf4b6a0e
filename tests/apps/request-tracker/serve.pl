use strict;
use warnings;
use HTTP::Server::PSGI;
use RT;

RT->LoadConfig;
RT->Init(Heavy => 1);
require RT::Interface::Web::Handler;
my $app = RT::Interface::Web::Handler->PSGIApp;
$SIG{PIPE} = 'IGNORE';
HTTP::Server::PSGI->new(host => '127.0.0.1', port => $ENV{PORT}, timeout => 10)->run(sub {
    my ($request) = @_;
    # Links and redirects keep to the port that was asked for, which may be a proxy's.
    my $port = ($request->{HTTP_HOST} // '') =~ /:(\d+)$/ ? $1 : $ENV{PORT};
    $request->{SERVER_PORT} = $port;
    RT->Config->Set(WebPort => $port);
    RT->Config->Set(WebBaseURL => "http://127.0.0.1:$port");
    RT->Config->Set(WebURL => "http://127.0.0.1:$port/");
    return $app->($request);
});
