/** An application that runs on Millrace through the starter, and names none of its classes. */
@NullMarked
package shop;

import org.jspecify.annotations.NullMarked;
