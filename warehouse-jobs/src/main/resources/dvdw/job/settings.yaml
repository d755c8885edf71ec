
# The server through which jobs send mail.
# mail:
#   host: smtp.example.com
#   security: starttls          # on port 587; or tls, on 465; or none, on 25
#   user: warehouse@example.com
#   password: ${MAIL_PASSWORD}
#   from: warehouse@example.com
#   to: [owner@example.com]

# The log, in the home's logs directory.
# logging:
#   level: info                 # off, error, warning, info or debug
#   megabytes: 5                # the maximum size of a file
#   files: 5                    # the maximum number of files
