# Feeds Sympa's FastCGI loop from an HTTP port, so that it needs no web server.
package Serve;
use strict;
use warnings;
no warnings qw(once redefine);
use CGI::Fast ();
use File::Find ();
use HTTP::Daemon;
use JSON::PP ();
use URI::Escape qw(uri_unescape);

my %FOLDERS = (
    'static-sympa' => "$ENV{USR}/share/sympa/static_content",
    'css-sympa' => "$ENV{STATE}/var/lib/sympa/css",
    'pictures-sympa' => "$ENV{STATE}/var/lib/sympa/pictures",
);
my %KEYS = (user => [qw(email)], subscriber => [qw(list user)], admin => [qw(list role user)]);
my %START = %ENV;
my ($server, $client);

sub slurp {
    open my $file, '<:raw', shift or die $!;
    local $/;
    return scalar <$file>;
}

sub answer {
    my ($response) = @_;
    $response->header(Connection => 'close');
    $response->header('Content-Security-Policy' => "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:");
    $client->send_response($response);
    undef $client;
}

sub dumped {
    my (%tables, $db);
    $db = DBI->connect("dbi:SQLite:$ENV{STATE}/site.db", '', '', {RaiseError => 1});
    for my $table (keys %KEYS) {
        for my $row (@{$db->selectall_arrayref("SELECT * FROM ${table}_table", {Slice => {}})}) {
            # Signing in sets these.
            delete @$row{grep {/^(last_login|wrong_login|data_user)/} keys %$row};
            push @{$tables{$table}}, {%$row, id => join '/', map { $row->{"${_}_$table"} } @{$KEYS{$table}}};
        }
    }
    # A list's settings and documents are files.
    my $lists = "$ENV{STATE}/var/lib/sympa/list_data/";
    File::Find::find(sub {
        return if !-f || /^(config\.|stats$|\.last)|\.(lock|dump)$/i;
        push @{$tables{file}}, {id => substr($File::Find::name, length $lists), text => slurp($_)};
    }, $lists);
    return JSON::PP->new->ascii->encode(\%tables);
}

sub without_sympa {
    my ($path) = @_;
    return HTTP::Response->new(302, undef, [Location => '/sympa']) if $path eq '/';
    return HTTP::Response->new(200, undef, ['Content-Type' => 'application/json'], dumped()) if $path eq '/__dump';
    my ($folder, $rest) = $path =~ m{^/([\w-]+)(/.*)};
    my $file = $folder && $FOLDERS{$folder} && $rest !~ m{/\.\.} && "$FOLDERS{$folder}$rest";
    return HTTP::Response->new(404, undef, ['Content-Type' => 'text/plain'], 'Not found') unless $file && -f $file;
    my @headers = ('Content-Type' => scalar LWP::MediaTypes::guess_media_type($file), 'Cache-Control' => 'max-age=600');
    return HTTP::Response->new(200, undef, \@headers, slurp($file));
}

sub finish {
    return unless $client;
    STDOUT->flush;
    my $printed = HTTP::Message->parse(slurp("$ENV{STATE}/answer"));
    my ($status) = $printed->remove_header('Status');
    my ($code) = ($status // ($printed->header('Location') ? 302 : 200)) =~ /(\d+)/;
    answer(HTTP::Response->new($code, undef, $printed->headers, $printed->content));
}

sub begin {
    my ($request, $path) = @_;
    my $port = ($request->header('Host') // '') =~ /:(\d+)$/ ? $1 : $START{PORT};
    %ENV = (
        %START, (map { 'HTTP_' . uc(tr/-/_/r) => scalar $request->header($_) } $request->header_field_names),
        REQUEST_METHOD => $request->method, REQUEST_URI => $request->uri->path_query, REMOTE_ADDR => '127.0.0.1',
        SCRIPT_NAME => '/sympa', PATH_INFO => $path, QUERY_STRING => $request->uri->query // '',
        SERVER_NAME => '127.0.0.1', SERVER_PORT => $port, SERVER_PROTOCOL => 'HTTP/1.1',
        CONTENT_TYPE => $request->header('Content-Type') // '', CONTENT_LENGTH => length $request->content,
    );
    # Links and redirects keep to the port that was asked for, which may be a proxy's.
    $Conf::Conf{wwsympa_url} = "http://127.0.0.1:$port/sympa";
    open my $body, '>:raw', "$ENV{STATE}/request" or die $!;
    print $body $request->content;
    close $body;
    close STDIN;
    open STDIN, '<', "$ENV{STATE}/request" or die $!;
    open STDOUT, '>', "$ENV{STATE}/answer" or die $!;
    CGI->_reset_globals;
}

*CGI::Fast::new = sub {
    my ($class) = @_;
    $SIG{PIPE} = 'IGNORE';
    finish();
    $server //= HTTP::Daemon->new(LocalAddr => '127.0.0.1', LocalPort => $START{PORT}, ReuseAddr => 1, Listen => 128)
        || die $!;
    while (1) {
        $client = $server->accept or next;
        $client->timeout(5);
        my $request = $client->get_request or next;
        my $path = uri_unescape($request->uri->path);
        if ($path =~ m{^/sympa(/.*|)\z}s) {
            begin($request, $1);
            return $CGI::Q = CGI::new($class);
        }
        answer(without_sympa($path));
    }
};

# Sympa ends on an error and expects its web server to start it again.
END {
    if ($server) {
        finish();
        %ENV = %START;
        $server->close;
        exec $^X, '-MConfined', '-MServe', $0;
    }
}

1;
