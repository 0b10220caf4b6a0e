# Load this first: it keeps Sympa from the system's log and from other servers.
package Confined;
use strict;
use warnings;
no warnings qw(once redefine);

BEGIN { *CORE::GLOBAL::connect = sub : prototype(*$) {0} }
use LWP::UserAgent;
use Sys::Syslog ();

*LWP::UserAgent::send_request = sub { HTTP::Response->new(403) };
*Sys::Syslog::openlog = *Sys::Syslog::closelog = *Sys::Syslog::setlogsock = sub {1};
*Sys::Syslog::syslog = sub { print STDERR "$_[2]\n" if $_[0] eq 'err'; 1 };

1;
