package runtime;

/** Where a field's text lies. A form is read and written as a query is. */
enum WirePlace { PATH, QUERY, HEADER, COOKIE, PART }
