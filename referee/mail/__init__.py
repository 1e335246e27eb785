"""Mail in and out: decoding, own words, trust, composing, IMAP and SMTP. It knows no club."""
